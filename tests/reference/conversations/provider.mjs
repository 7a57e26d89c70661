// A stand-in for the model's provider, in both of the protocols that dsh has used.

/** @import { IncomingMessage, ServerResponse } from 'node:http' */
/** @import { Row } from './writer.mjs' */

/** The tool that the model calls when the last message has these words. */
const TOOLS = {
  'use a tool': { name: 'glob', input: { pattern: '*' } },
  'use a subagent': { name: 'subagent', input: { description: 'A small task', prompt: 'Say that it is done.' } },
}
let calls = 0

/** Like a real provider, as users report it, it refuses half a character and a call with no answer. @param {Row[]} messages */
function objection(messages) {
  let hasHalf = false
  JSON.stringify(messages, (_, value) => {
    hasHalf ||= typeof value === 'string' && !value.isWellFormed()
    return value
  })
  const answered = new Set(messages.map(message => message.tool_call_id))
  if (hasHalf) return 'stand-in: lone surrogate'
  if (messages.flatMap(message => message.tool_calls ?? []).some(call => !answered.has(call.id))) return 'stand-in: tool call without result'
}

/** @param {Row} [tool] */
function messageEvents(tool) {
  const block = tool
    ? [{ type: 'content_block_start', index: 0, content_block: { type: 'tool_use', id: `call_${++calls}`, name: tool.name, input: {} } },
       { type: 'content_block_delta', index: 0, delta: { type: 'input_json_delta', partial_json: JSON.stringify(tool.input) } }]
    : [{ type: 'content_block_start', index: 0, content_block: { type: 'text', text: 'Done.' } }]
  return [
    { type: 'message_start', message: { usage: { input_tokens: 3, output_tokens: 0 } } },
    ...block,
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: tool ? 'tool_use' : 'end_turn' }, usage: { output_tokens: 2 } },
    { type: 'message_stop' },
  ]
}

/** @param {Row} [tool] */
function completionEvents(tool) {
  const call = tool && { index: 0, id: `call_${++calls}`, type: 'function', function: { name: tool.name, arguments: JSON.stringify(tool.input) } }
  const deltas = call ? [{ tool_calls: [call] }] : [...['Well', ',', ' it', ' is'].map(word => ({ reasoning_content: word })), { content: 'Done.' }]
  const end = { choices: [{ index: 0, delta: {}, finish_reason: tool ? 'tool_calls' : 'stop' }] }
  return [...deltas.map(delta => ({ choices: [{ index: 0, delta }] })), end, '[DONE]']
}

/** @param {IncomingMessage} request @param {ServerResponse} response */
export async function serve(request, response) {
  const body = Buffer.concat(await request.toArray()).toString()
  const protocol = request.url?.match(/\/(messages|completions)$/)?.[1]
  if (!protocol) return response.writeHead(404).end()
  /** @type {{ messages: Row[], tools?: Row[] }} */
  const { messages, tools } = JSON.parse(body)
  const message = objection(messages)
  if (message) return response.writeHead(400).end(JSON.stringify({ error: { type: 'invalid_request_error', message } }))

  const unanswered = JSON.stringify(messages.slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1))
  const tool = tools && Object.entries(TOOLS).find(([words]) => unanswered.includes(words))?.[1]
  const events = protocol === 'messages' ? messageEvents(tool) : completionEvents(tool)
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  return response.end(events.map(event => `data: ${typeof event === 'string' ? event : JSON.stringify(event)}\n\n`).join(''))
}
