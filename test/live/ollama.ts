import { execFile } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { pipeline } from 'node:stream/promises'
import { promisify } from 'node:util'
import { CACHE_DIRECTORY, findFreePort, installCondaPackage, startServerProcess } from './local-server.ts'

const MODEL_FILES = ['config.json', 'tokenizer.json', 'tokenizer_config.json', 'model.safetensors']

// ChatML with Hermes-style tool calls. A model this small was not trained on tools and hallucinates names, so the
// template adds one few-shot example per allowed value.
const TEMPLATE = `{{ if .System }}<|im_start|>system
{{ .System }}<|im_end|>
{{ end }}
{{- range $tool := .Tools }}{{ range $field, $schema := .Function.Parameters.Properties }}{{ range $schema.Enum }}<|im_start|>user
Which skill fits this request? Use {{ . }}.<|im_end|>
<|im_start|>assistant
<tool_call>{"name": "{{ $tool.Function.Name }}", "arguments": {"{{ $field }}": "{{ . }}"}}</tool_call><|im_end|>
{{ end }}{{ end }}{{ end }}
{{- range .Messages }}{{ if ne .Role "system" }}<|im_start|>{{ .Role }}
{{ if and (eq (len $.Tools) 1) (eq .Role "user") }}Which skill fits this request? {{ end }}{{ .Content }}
{{- if .ToolCalls }}<tool_call>{{ range .ToolCalls }}{"name": "{{ .Function.Name }}", "arguments": {{ .Function.Arguments }}}{{ end }}</tool_call>{{ end }}<|im_end|>
{{ end }}{{ end }}<|im_start|>assistant
`

async function downloadModel(model, directory) {
  fs.mkdirSync(directory, { recursive: true })
  for (const name of MODEL_FILES.filter((file) => !fs.existsSync(path.join(directory, file)))) {
    const response = await fetch(`https://huggingface.co/${model}/resolve/main/${name}`)
    if (!response.ok) throw new Error(`${model}/${name}: ${response.status}`)
    const partialFile = path.join(directory, `${name}.part`)
    await pipeline(response.body as any, fs.createWriteStream(partialFile))
    fs.renameSync(partialFile, path.join(directory, name))
  }
}

/**
 * Starts a dedicated Ollama server, on a free port and with its own directories, serving the Hugging Face model named
 * `model`.
 */
export async function startOllama(model) {
  const weights = path.join(CACHE_DIRECTORY, 'weights', model)
  await downloadModel(model, weights)
  const program = installCondaPackage('ollama', 'ollama')
  const address = `http://127.0.0.1:${await findFreePort()}`
  const env = { HOME: CACHE_DIRECTORY, OLLAMA_HOST: address, OLLAMA_NO_CLOUD: '1' }
  const stop = await startServerProcess(program, ['serve'], env, address)
  const runOllama = (...args) => promisify(execFile)(program, args, { env, maxBuffer: 2 ** 26 })

  const name = path.basename(model).toLowerCase()
  const modelfilePath = path.join(CACHE_DIRECTORY, 'Modelfile')
  const parameters = ['stop <|im_end|>', 'temperature 0.2', 'repeat_penalty 1', 'num_thread 1']
  const lines = [`FROM ${fs.realpathSync(weights)}`, `TEMPLATE """${TEMPLATE}"""`]
  fs.writeFileSync(modelfilePath, [...lines, ...parameters.map((parameter) => `PARAMETER ${parameter}`)].join('\n'))
  await runOllama('create', name, '-q', 'q8_0', '-f', modelfilePath)
  const [, weightsFile] = /^FROM (.+)$/m.exec((await runOllama('show', name, '--modelfile')).stdout)
  return { provider: 'ollama', address, name, weightsFile, stop }
}
