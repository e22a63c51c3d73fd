/**
 * A rule's test cases, by expected severity. Each case is a home directory tree; `skills/` is checked as a directory
 * that no agent reads.
 */
export interface RuleCases {
  error?: FileTree[]
  warning?: FileTree[]
  tip?: FileTree[]
  valid: FileTree[]
}

export type FileTree = Record<string, any>

export const DEFAULT_DESCRIPTION = 'Plans a week of meals. Use when the user asks for a menu.'
export const DEFAULT_BODY = '# Steps\n\n1. Ask who is eating.\n2. Pick the dishes.\n3. Write the shopping list.\n'

export const formatCaseSkill = ({
  name = 'meals',
  description = DEFAULT_DESCRIPTION,
  fields = '',
  body = DEFAULT_BODY,
} = {}) => `---\nname: ${name}\ndescription: ${description}\n${fields && `${fields}\n`}---\n${body}`

export const createSkillCase = (content, extraFiles: FileTree = {}): FileTree => ({
  'skills/meals/SKILL.md': content,
  ...Object.fromEntries(Object.entries(extraFiles).map(([name, fileContent]) => [`skills/meals/${name}`, fileContent])),
})

export const VALID_CASE = createSkillCase(formatCaseSkill())
export const createDescriptionCase = (description, fields = '') =>
  createSkillCase(formatCaseSkill({ description, fields }))
export const createFieldsCase = (fields) => createSkillCase(formatCaseSkill({ fields }))
export const createNameCase = (name, directoryName = name) => ({
  [`skills/${directoryName}/SKILL.md`]: formatCaseSkill({ name }),
})
export const createBodyCase = (lines, extraFiles: FileTree = {}) =>
  createSkillCase(formatCaseSkill({ body: `${DEFAULT_BODY}\n${lines}\n` }), extraFiles)
export const createScriptCase = (name, code, instruction = `Run \`python scripts/${name}\`.`) =>
  createBodyCase(instruction, { [`scripts/${name}`]: code })

/** Moves `tree` under `agentDirectory`, so that its skills are installed for that agent. */
export const installForAgent = (agentDirectory, tree: FileTree): FileTree =>
  Object.fromEntries(Object.entries(tree).map(([path, content]) => [`${agentDirectory}/${path}`, content]))
