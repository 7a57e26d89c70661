// The whole application, against the stand-in provider on loopback. Run it in a network namespace of its own.
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, realpathSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { serve } from './provider.mjs'
import { text } from './writer.mjs'

/** @typedef {(method: string, params: object) => Promise<any>} Call */

export class Application {
  provider = createServer(serve)

  /** @param {string} release The folder where it is installed. @param {string} home @param {string} cwd */
  constructor(release, home, cwd) {
    this.executable = realpathSync(join(release, 'dsh'))
    this.home = home
    this.cwd = cwd
    execFileSync('ip', ['link', 'set', 'lo', 'up'])
    this.provider.listen(8099, '127.0.0.1').unref()
    // The 0.1.5 wheel lacks the package behind this row.
    mkdirSync(home, { recursive: true })
    writeFileSync(join(home, 'cordis.patch.yml'), '- id: session-title-llm\n  disabled: true\n')
  }

  /** @param {string[]} args */
  start(args) {
    const env = {
      PATH: process.env.PATH,
      HOME: this.home,
      TMPDIR: tmpdir(),
      DSH_HOME: this.home,
      DSH_TELEMETRY_DISABLED: '1',
      DEEPSEEK_BASE_URL: 'http://127.0.0.1:8099',
      DEEPSEEK_API_KEY: 'unused',
    }
    return spawn(this.executable, args, { cwd: this.cwd, env, timeout: 300_000 })
  }

  /** One run, spoken to as an editor does. @template T @param {(call: Call) => Promise<T>} use */
  async withEditor(use) {
    const app = this.start(['--profile', 'acp'])
    app.stderr.resume()
    const ended = once(app, 'close')
    const replies = createInterface({ input: app.stdout })[Symbol.asyncIterator]()
    let count = 0
    /** @type {Call} */
    const call = async (method, params) => {
      app.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: ++count, method, params })}\n`)
      for (;;) {
        const reply = JSON.parse((await replies.next()).value ?? '{"error":{"message":"dsh ended"}}')
        if (reply.method || (reply.id ?? count) !== count) continue
        if (reply.error) throw new Error(`${reply.error.message} ${reply.error.data?.details ?? ''}`)
        return reply.result
      }
    }
    try {
      await call('initialize', { protocolVersion: 1, clientCapabilities: {} })
      return await use(call)
    } finally {
      app.stdin.end()
      await ended
    }
  }

  /** @param {Call} call @param {string} sessionId */
  async takeTurn(call, sessionId, words = 'one more question') {
    await call('session/resume', { sessionId, cwd: this.cwd, mcpServers: [] })
    await call('session/prompt', { sessionId, prompt: text(words) })
  }

  /** Stricter than an editor's turn, since it also computes the views of a history page. From 0.2.1 on. @param {string} id */
  async takeHeadlessTurn(id) {
    const app = this.start(['--profile', 'headless', '--session-id', id, 'one more question'])
    app.stdin.end()
    app.stdout.resume()
    const [[status], complaint] = await Promise.all([once(app, 'close'), app.stderr.toArray()])
    if (status !== 0) throw new Error(Buffer.concat(complaint).toString().replace(/\s+/g, ' '))
  }

  /** Has dsh write a conversation of its own, with a tool, a resume and a subagent. */
  async converse() {
    const id = await this.withEditor(async call => {
      const { sessionId } = await call('session/new', { cwd: this.cwd, mcpServers: [] })
      await call('session/prompt', { sessionId, prompt: text('Please use a tool.') })
      return sessionId
    })
    await this.withEditor(async call => {
      await this.takeTurn(call, id, 'Please use a subagent.')
      await call('session/prompt', { sessionId: id, prompt: text('Thank you.') })
    })
  }
}
