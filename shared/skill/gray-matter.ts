import matter from 'gray-matter'

// `matter()` and `matter.stringify()` execute `---js` front matter as code. A lint rule restricts gray-matter imports
// to this file, which exposes only its YAML engine.
const { yaml: yamlEngine } = (matter as unknown as { engines: { yaml: { parse(yaml: string): unknown } } }).engines

/** gray-matter's own YAML parser, js-yaml 3 in its safe mode, which some agents use. Throws on bad input. */
export function parseGrayMatterYaml(yaml: string): unknown {
  return yamlEngine.parse(yaml)
}
