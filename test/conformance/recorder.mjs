// Runs inside the sandbox: starts one agent against a loopback server, and prints the first request that offers tools.
import { spawn } from 'node:child_process'
import fs from 'node:fs'
import http from 'node:http'

const [port, outFile, command, ...args] = process.argv.slice(2)

const server = http.createServer(async (request, response) => {
  const chunks = []
  for await (const chunk of request) chunks.push(chunk)
  const body = Buffer.concat(chunks).toString()
  // Side requests, such as one for a conversation's title, are small and offer no tools.
  if (/"(tools|functionDeclarations)":\s*\[\s*\{/.test(body)) {
    fs.writeFileSync(outFile, body)
    // The sandbox ends with this process, and the agent with it.
    process.exit(0)
  }
  response.writeHead(400, { 'content-type': 'application/json' }).end('{"error":{"message":"recorded"}}')
})

server.listen(Number(port), '127.0.0.1', () => {
  spawn(command, args, { stdio: ['ignore', 2, 2] }).on('exit', () => process.exit(1))
})
