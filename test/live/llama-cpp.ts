import fs from 'node:fs'
import path from 'node:path'
import { CACHE_DIRECTORY, findFreePort, installCondaPackage, startServerProcess } from './local-server.ts'

// The Jinja equivalent of the Ollama template. llama.cpp also constrains the output to the names in the tool's schema.
const TEMPLATE = `
{%- for message in messages if message.role == 'system' %}<|im_start|>system
{{ message.content }}<|im_end|>
{% endfor %}
{%- for tool in tools or [] %}{% for field, schema in tool.function.parameters.properties.items() %}
{%- for value in schema.enum or [] %}<|im_start|>user
Which skill fits this request? Use {{ value }}.<|im_end|>
<|im_start|>assistant
<tool_call>{"name": "{{ tool.function.name }}", "arguments": {"{{ field }}": "{{ value }}"}}</tool_call><|im_end|>
{% endfor %}{% endfor %}{% endfor %}
{%- for message in messages if message.role != 'system' %}<|im_start|>{{ message.role }}
{% if tools and tools | length == 1 and message.role == 'user' %}Which skill fits this request? {% endif %}{{ message.content or '' }}
{%- for call in message.tool_calls or [] %}<tool_call>{"name": "{{ call.function.name }}", "arguments": {{ call.function.arguments | tojson }}}</tool_call>{% endfor %}<|im_end|>
{% endfor %}
{%- if add_generation_prompt %}<|im_start|>assistant
{% endif %}`

/** Starts a dedicated llama.cpp server on a free port, with weights that Ollama has converted. */
export async function startLlamaCpp({ name, weightsFile }) {
  const template = path.join(CACHE_DIRECTORY, 'template.jinja')
  fs.writeFileSync(template, TEMPLATE)
  const port = await findFreePort()
  const address = `http://127.0.0.1:${port}`
  const flags =
    `--host 127.0.0.1 --port ${port} --ctx-size 8192 --parallel 1 --threads 1 --flash-attn off --temp 0.2 --jinja`.split(
      ' ',
    )
  const args = [...flags, '--model', weightsFile, '--chat-template-file', template]
  const stop = await startServerProcess(installCondaPackage('llama.cpp', 'llama-server'), args, {}, `${address}/health`)
  return { provider: 'llama-cpp', address, name, stop }
}
