// The least that any tool must do: list every file, and read every SKILL.md. With `all`, also every file that the
// danger checks search.
const fs = require('node:fs')
const fileNamePattern = process.argv[2] === 'all' ? /\.(?:md|txt|py|sh|[cm]?[jt]s)$/ : /^SKILL\.md$/

function walk(directory) {
  for (const entry of fs.readdirSync(directory, { withFileTypes: true })) {
    if (entry.isDirectory()) walk(`${directory}/${entry.name}`)
    else if (entry.isFile() && fileNamePattern.test(entry.name)) fs.readFileSync(`${directory}/${entry.name}`, 'utf8')
  }
}
walk(process.env.HOME)
