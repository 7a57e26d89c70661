// Logs whose header is sound and whose body is damaged, or odd but legal.
import { Writer, compress, lines, route, text } from './writer.mjs'

/** @param {number[]} numbers */
export const chats = (...numbers) => numbers.flatMap(n => [`question ${n}`, `answer ${n}`])
const all = [0, 3, 4]
/** @type {import('./writer.mjs').Case[]} */
export const cases = []

/**
 * `write` fills a writer; where it returns an array, those are the bytes of the file.
 * @param {import('./writer.mjs').Case['result']} result @param {string} name @param {number[]} versions
 * @param {string[]} marks @param {(writer: Writer) => unknown} write
 */
function define(result, name, versions, marks, write) {
  for (const version of versions) {
    /** @param {import('./writer.mjs').Header} header */
    const build = header => {
      const writer = new Writer(version, header).begin()
      const made = write(writer)
      return Buffer.concat(Array.isArray(made) ? made : writer.encode())
    }
    cases.push({ name: `${name}-v${version}`, version, result, marks, build })
  }
}

// Legal: dsh opens these and goes on.

define('legal', 'sound', [0, 1, 2, 3, 4], [...chats(1, 2, 3), 'output 2'], w => w.chat(1).resumed().toolChat(2).compact().chat(3))
define('legal', 'header-only', all, [], w => w.encode().slice(0, 1))
define('legal', 'inherited-prefix', all, chats(1, 2), w => w.chat(1).inherited().chat(2))
define('legal', 'cut-last-frame', all, chats(1), w => {
  const frames = w.chat(1).chat(2).encode()
  return frames.with(-1, frames[frames.length - 1].subarray(0, 40))
})
define('legal', 'three-trailing-nuls', all, chats(1), w => [...w.chat(1).encode(), Buffer.alloc(3)])
define('legal', 'open-tool-call-at-the-end', all, chats(1), w => w.chat(1).ask('question 2').wantTools(['call-2']).call('call-2'))
define('legal', 'line-split-over-frames', all, chats(1), w => {
  const [header] = w.chat(1).encode()
  const body = lines(w.frames.flat())
  return [header, compress(body.slice(0, 50)), compress(body.slice(50))]
})
define('legal', 'ignorable-plugin-event', [3, 4], chats(1, 2), w => {
  w.chat(1).add('acme/status', { phase: 'idle' }, { ignorable: true })
  w.chat(2)
})
define('legal', 'own-source-kind', [3, 4], ['a hint'], w => w.ask('question 1').inject('a hint', { kind: 'acme-hint', batch: 7 }).answer('answer 1'))
define('legal', 'message-without-id-and-role', [0], ['a hint'], w => w.ask('question 1').inject('a hint', w.plugin('acme'), ['id', 'role']).answer('answer 1'))
define('legal', 'call-id-reused-in-a-later-step', all, chats(1), w => w.toolChat(1).toolChat(1))
define('legal', 'prune-inside-a-later-turn', all, chats(1, 2), w => w.toolChat(1).ask('question 2').prune().answer('answer 2'))
define('legal', 'turn-left-open-before-a-new-prompt', [0, 3], chats(1, 2), w => w.ask('question 1').reply(text('answer 1')).endStep().chat(2))
define('legal', 'surrogate-pair-split-over-chunks', all, ['😀 answer 1'], w => w.ask('question 1').answer('😀 answer 1'))
define('legal', 'flat-replay-state', [0], chats(1), w => w.ask('question 1').answer('answer 1', { replayState: { kind: 'pi-ai', version: 1, blocks: [{ type: 'text' }] } }))

// Bytes.

define('mend', 'nul-tail', all, chats(1, 2), w => [...w.chat(1).chat(2).encode(), Buffer.alloc(4096)])
define('mend', 'nuls-between-frames', all, chats(1, 2), w => w.chat(1).chat(2).encode().toSpliced(4, 0, Buffer.alloc(64)))
define('mend', 'cut-frame-then-written-again', [0, 4], chats(1, 2), w => {
  const frames = w.chat(1).chat(2).encode()
  return frames.toSpliced(4, 0, frames[4].subarray(0, 30))
})
define('mend', 'last-frame-ends-in-nuls', [0, 4], chats(1), w => {
  const frames = w.chat(1).chat(2).encode()
  frames[frames.length - 1].fill(0, 40)
  return frames
})
define('mend', 'no-final-newline', [0, 4], chats(1), w => w.chat(1).encode().with(-1, compress(lines(w.frames[w.frames.length - 1]).trimEnd())))
define('mend', 'blank-line', [0, 4], chats(1, 2), w => {
  w.chat(1).frames.at(-1)?.push(/** @type {any} */ (''))
  w.chat(2)
})
define('salvage', 'bad-middle-frame', all, [...chats(1, 3), 'question 2'], w => {
  const frames = w.chat(1).chat(2).toolChat(3).encode()
  frames[w.frameOf('answer 2')][30] ^= 0xff
  return frames
})
define('salvage', 'frame-missing', all, chats(1, 3), w => w.chat(1).chat(2).toolChat(3).encode().toSpliced(w.frameOf('question 2'), 1))
define('name', 'lost-frame-cited-later', [0, 4], [], w => w.chat(1).chat(2).chat(3).compact().encode().toSpliced(w.frameOf('answer 2'), 1))
define('name', 'first-frames-missing', [0, 4], [], w => w.chat(1).chat(2).encode().toSpliced(1, 3))

// Two writers.

define('mend', 'overlap-resume-marker', all, chats(1, 2), w => {
  w.chat(1).fork().resumed()
  w.chat(2)
})
/** @param {Writer} w */
const falseCrash = w => {
  w.chat(1).ask('question 2').wantTools(['call-2']).call('call-2').fork().closeAsCrashed('call-2').resumed()
  return w.result('call-2', 'output 2').endStep().flush()
}
define('mend', 'overlap-false-crash', all, [...chats(1, 2, 3), 'output 2'], w => falseCrash(w).startStep().answer('answer 2').chat(3))
define('mend', 'overlap-in-the-last-turn', [0, 3], ['output 2', 'answer 2'], w => falseCrash(w).startStep().reply(text('answer 2')))
define('mend', 'overlap-interleaved', [0], chats(1, 2, 3), w => {
  const other = w.chat(1).ask('question 2').fork().endStep().endTurn({ kind: 'interrupted' })
  w.reply(text('answer 2')).flush()
  other.resumed()
  w.endStep().endTurn().chat(3)
})
define('mend', 'frame-written-twice', [0, 4], chats(1, 2), w => {
  const frames = w.chat(1).chat(2).encode()
  return frames.toSpliced(3, 0, frames[3])
})
define('salvage', 'two-writers-both-chatted', all, [...chats(1, 2, 3), 'output 3'], w => {
  w.chat(1).fork().resumed().chat(2)
  w.toolChat(3)
})
define('name', 'two-writers-both-compacted', [0], [], w => {
  w.chat(1).fork().resumed().compact().chat(2)
  w.compact().chat(3)
})
define('mend', 'inbox-removes-too-much', all, chats(1, 2), w => {
  w.chat(1).add('agent/inbox/spliced', { target: 'next-turn', start: 0, removedCount: 1, inserted: [] })
  w.chat(2)
})

// What plugins and older releases wrote.

/** @param {Writer} w */
const pluginEvents = w => {
  const status = () => w.add('acme/status', { phase: 'busy' })
  status()
  return w.ask('question 1').answer('answer 1', { during: status })
}
define('mend', 'plugin-event', [0, 1, 2, 3, 4], [...chats(1, 2, 3), 'output 2'], w => pluginEvents(w).toolChat(2).compact().chat(3))
define('mend', 'plugin-event-in-inherited-part', [0], chats(1, 2), w => pluginEvents(w).inherited().chat(2))
define('mend', 'ignorable-plugin-event', [0], chats(1, 2), w => {
  w.chat(1).add('acme/status', { phase: 'idle' }, { ignorable: true })
  w.chat(2)
})
/** @type {(source?: import('./writer.mjs').Row, omit?: string[]) => (w: Writer) => Writer} */
const injected = (source, omit) => w => w.ask('question 1').inject('a hint', source ?? w.plugin('acme'), omit).answer('answer 1')
const hinted = [...chats(1), 'a hint']
define('mend', 'message-without-id', all, hinted, injected(undefined, ['id']))
define('mend', 'message-without-source', all, hinted, injected(undefined, ['source']))
define('mend', 'queued-message-without-id', [0], chats(1), w => void delete w.chat(1).find('agent/inbox/spliced').data.inserted[0].id)
define('mend', 'own-source-kind', [0], hinted, injected({ kind: 'acme-hint', plugin: 'acme' }))
define('mend', 'source-with-extra-member', [0], hinted, injected({ kind: 'plugin', plugin: 'acme', batch: 7 }))
define('mend', 'source-summary-without-notice', [0], hinted, injected({ kind: 'plugin', plugin: 'acme', form: 'recall', summary: 'Recalled' }))
define('mend', 'source-lacks-a-member', [0], hinted, injected({ kind: 'agent-instructions', form: 'instructions' }))
define('mend', 'retired-plugin-source', [4], hinted, injected({ kind: 'plugin', plugin: 'acme' }))
/** @param {Writer} w */
const oldDescriptor = w => {
  w.add('subagent/descriptor', { version: 2, mode: 'continuable', provider: 'spawn', label: 'A task' })
  return w
}
define('mend', 'descriptor-version-2', [0], [...chats(1), 'A task'], w => oldDescriptor(w).chat(1))
define('mend', 'preset-with-origin', [0], chats(1), w => void (w.chat(1).find('permission/preset').data.origin = 'default'))
define('mend', 'reply-without-stream', [3, 4], chats(1), w => void delete w.chat(1).find('assistant/message').data.stream)
define('mend', 'prompt-before-first-step', [0], chats(1, 2), w => {
  w.add('turn/start', { turn: ++w.turn })
  w.inject('question 1', { kind: 'user' }).startStep().answer('answer 1').chat(2)
})
define('mend', 'reply-cites-a-failed-attempt', [0], chats(1), w => {
  const failure = { message: 'Busy.', code: 'RATE_LIMIT' }
  const { seq } = w.ask('question 1').add('assistant/chunk', { ...w.at(), chunk: { type: 'finish', reason: { kind: 'error', failure } } })
  const retry = { retryId: 'retry-1', ...w.at(), retry: 1 }
  w.add('llm/retry', { ...retry, provider: route.provider, mode: 'always', policyKey: 'key', delayMs: 1, failure })
  w.add('llm/retry-started', retry)
  w.answer('answer 1', { cited: [seq] })
})
define('name', 'newer-core-event', [0], [], w => {
  w.chat(1).add('model/selection', route)
  w.chat(2)
})
define('name', 'ranges-in-citations', [0], [], w => {
  const reply = w.chat(1).find('assistant/message')
  reply.sourceEventSeqs = [[reply.sourceEventSeqs[0], reply.sourceEventSeqs.at(-1)]]
})

// Turns, steps and tools.

/** @param {Writer} w */
const dangling = (w, started = true) => {
  w.ask('question 2').wantTools(['call-2'])
  if (started) w.call('call-2')
  return w.endStep().endTurn({ kind: 'error', error: { message: 'It broke.', code: 'UNKNOWN' } })
}
define('mend', 'call-without-result', all, [...chats(1, 3), 'question 2', 'output 3'], w => dangling(w.chat(1)).toolChat(3))
define('mend', 'call-never-started', all, [...chats(1, 3), 'question 2'], w => dangling(w.chat(1), false).chat(3))
define('name', 'call-without-result-then-compacted', [4], [], w => dangling(w.chat(1)).chat(3).compact())
define('mend', 'empty-call-id', [0, 3], [...chats(1), 'output 1'], w =>
  w.ask('question 1').wantTools([''], '').call('', '').result('', 'output 1').endStep().startStep().answer('answer 1'))
define('mend', 'call-id-twice-in-a-step', all, [...chats(1), 'output 1', 'output 2'], w =>
  w.ask('question 1').wantTools(['same', 'same']).call('same').result('same', 'output 1').call('same').result('same', 'output 2')
    .endStep().startStep().answer('answer 1'))
define('mend', 'prune-between-turns', all, [...chats(1, 2), 'output 1'], w => w.toolChat(1).prune().chat(2))
define('name', 'step-after-its-turn-ended', all, [], w => w.chat(1).startStep().reply(text('answer 2')).endStep())
define('name', 'rewind-marker-between-turns', [0], [], w => {
  const gone = w.chat(1).chat(2).surface.slice(-2)
  const message = { id: w.id(), role: 'assistant', content: [], source: { kind: 'model', provider: 'acme', model: 'rewind' } }
  w.add('assistant/message', { turn: w.turn, step: 0, message }, { sourceEventSeqs: gone, ...w.replace(gone[0], gone[1]) })
})

// These open, and the trouble comes with the next turn.

define('mend', 'lone-surrogate', all, [...chats(1), 'output'], w => w.toolChat(1, 'output \ud83d'))
define('name', 'directory-of-another-system', [4], [], w => w.chat(1).add('working-directory/change', { cwd: 'C:\\work' }))
define('name', 'missing-attachment', [4], [], w => {
  const attachment = { attachmentId: `sha256:${'ab'.repeat(32)}`, mediaType: 'image/png', bytes: 70, width: 1, height: 1 }
  w.chat(1).find('user/message').data.content.push({ type: 'image', attachment })
  w.find('request/header').data.header.config = { ...route, model: 'deepseek-flash' }
})

// Several faults in one log. dsh names only the first.

define('mend', 'compound-upgrade', [0], [...hinted, ...chats(3), 'question 2'], w => {
  oldDescriptor(w).find('permission/preset').data.origin = 'default'
  w.add('acme/status', { phase: 'idle' })
  w.ask('question 1').inject('a hint', { kind: 'acme-hint' }, ['id']).answer('answer 1').compact()
  dangling(w).toolChat(3)
})
define('mend', 'compound-crash', [0, 1, 2, 3, 4], [...chats(1, 2, 3), 'output 2'], w => {
  falseCrash(w).startStep().answer('answer 2').add('acme/status', { phase: 'idle' })
  return [...w.compact().chat(3).encode(), Buffer.alloc(512)]
})
define('salvage', 'compound-hole', [0, 4], [...chats(1, 4), 'a hint'], w => {
  pluginEvents(w).chat(2).chat(3).ask('question 4').inject('a hint', w.plugin('acme'), ['id']).answer('answer 4')
  const frames = w.encode()
  for (const words of ['answer 2', 'question 3']) frames[w.frameOf(words)].fill(0)
  return frames
})

// Other forms of the same faults.

define('mend', 'no-final-newline-then-nuls', [0, 4], chats(1), w => {
  const frames = w.chat(1).encode()
  return [...frames.with(-1, compress(lines(w.frames[w.frames.length - 1]).trimEnd())), Buffer.alloc(64)]
})
define('mend', 'cut-frame-hides-later-ones', all, chats(1, 2), w => {
  const noise = Array.from({ length: 3000 }, (_, n) => Math.imul(n, 0x9e3779b1)).join()
  return w.chat(1).chat(2).encode().toSpliced(4, 0, compress(noise).subarray(0, 30))
})
define('mend', 'overlap-where-both-expect-the-next-seq', all, chats(1, 2), w => {
  const other = w.chat(1).fork()
  w.add('sandbox/mode', { mode: 'read-only' })
  w.flush()
  other.resumed()
  w.chat(2)
})
define('mend', 'older-frame-written-again', [0, 4], chats(1, 2, 3), w => {
  const frames = w.chat(1).chat(2).chat(3).encode()
  return frames.toSpliced(6, 0, frames[3])
})
define('mend', 'prune-between-turns-then-compacted', all, chats(1, 2, 3), w => w.toolChat(1).prune().chat(2).compact().chat(3))
define('mend', 'two-empty-call-ids-then-pruned', all, [...chats(1, 2), 'output 1'], w =>
  w.ask('question 1').wantTools(['', '']).call('').result('', 'output 1').call('').result('', 'output 2').endStep()
    .startStep().answer('answer 1').ask('question 2').prune().answer('answer 2'))
define('mend', 'result-without-id-then-pruned', all, chats(1, 2), w => {
  delete w.toolChat(1).find('tool/result').data.message.id
  w.ask('question 2').prune().answer('answer 2')
})
define('mend', 'users-source-with-extra-member', [0], chats(1), w => void (w.chat(1).find('user/message').data.source.via = 'acme'))
define('mend', 'titled-prompt-before-its-turn', [0], chats(1, 2), w => {
  const { seq } = w.inject('question 1', { kind: 'user' }).find('user/message')
  w.add('session/title', { title: 'A title', messageSeqs: [seq], source: { kind: 'fallback' } })
  w.add('turn/start', { turn: ++w.turn })
  w.startStep().answer('answer 1').chat(2).compact()
})
define('mend', 'forked-result-after-a-renumbering', [4], chats(1, 3), w => {
  dangling(w.chat(1)).ask('question 3').wantTools(['open']).inherited()
  const result = w.result('open', 'Not started.', { name: 'ToolNotStartedError', code: 'TOOL_NOT_STARTED' }).find('tool/result', -1)
  result.data.message.id = `forked-tool-result-open-${result.seq}`
  delete result.sourceEventSeqs
  w.endStep().startStep().answer('answer 3')
})
define('legal', 'lone-surrogate-behind-a-summary', all, chats(1, 2), w => w.toolChat(1, 'output \ud83d').compact().chat(2))
define('legal', 'deeply-nested-tool-data', all, chats(1), w => {
  w.toolChat(1).find('tool/result').data.meta = JSON.parse(`${'['.repeat(300)}${']'.repeat(300)}`)
})
define('name', 'two-writers-parted-inside-a-turn', all, [], w => {
  w.chat(1).ask('question 2').fork().answer('another answer')
  w.answer('answer 2')
})
