// Writes conversations for the conformance lane, and has real dsh judge them.
// `node main.mjs COMMAND` takes its request as JSON on standard input, and answers on standard output.
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Application } from './application.mjs'
import { cases } from './cases.mjs'
import { migrate, open, read, tables } from './libraries.mjs'
import { longConversation, mutatedConversation } from './random.mjs'

/**
 * @typedef {{ release: string, project: string, cwd: string, logs: { id: string, marks: string[] }[] }} Question
 *   `release` is the folder where it is installed, and `project` the folder that holds the sessions.
 * @typedef {{ error?: string, lost?: string[] }} Verdict
 */

const scratch = mkdtempSync(join(tmpdir(), 'conversations'))
process.on('exit', () => rmSync(scratch, { recursive: true }))

/** dsh writes to what it judges, so it gets a copy. @param {string} project @param {string} id @param {string} root */
function copy(project, id, root) {
  cpSync(join(project, id), join(root, project.split('/').at(-1) ?? '', id), { recursive: true })
  return root
}

/** @param {Promise<unknown[]>} events @param {string[]} marks @returns {Promise<Verdict>} */
async function verdict(events, marks) {
  try {
    const json = JSON.stringify(await events)
    return { lost: marks.filter(mark => !json.includes(mark)) }
  } catch (error) {
    return { error: String(error).toWellFormed() }
  }
}

/** Seeds of rare changes that look like faults, and that dsh tolerates. */
const TOLERATED_MUTATIONS = [259, 812, 1144]

const commands = {
  /** @param {{ suite: 'cases' | 'long' | 'mutated', count: number, newestFormat: number, project: string, cwd: string }} request */
  write({ suite, count, newestFormat, project, cwd }) {
    const seeded = suite === 'long' ? longConversation : mutatedConversation
    const seeds = new Set([...Array(count).keys(), ...(suite === 'mutated' ? TOLERATED_MUTATIONS : [])])
    const all = suite === 'cases' ? cases : [...seeds].map(seed => seeded(seed))
    return all.filter(({ version }) => version <= newestFormat).map(({ name: id, version, result, marks, build }) => {
      const file = join(project, id, version === 0 ? 'session.jsonl.zstd' : `session.v${version}.jsonl.zstd`)
      mkdirSync(join(project, id), { recursive: true })
      writeFileSync(file, build({ id, createdAt: 1_790_000_000_000, cwd }))
      return { id, file, result, marks }
    })
  },

  /** Opens each with the libraries, and appends to it. @param {Question} question */
  async open({ release, project, logs }) {
    const verdicts = []
    for (const { id, marks } of logs) verdicts.push(await verdict(open(release, copy(project, id, join(scratch, id)), id), marks))
    return verdicts
  },

  /** Has the whole application take a turn in each. @param {Question & { isHeadless: boolean }} question */
  async continue({ release, project, cwd, logs, isHeadless }) {
    const [application, root] = [new Application(release, scratch, cwd), join(scratch, 'sessions')]
    // The packaged executables cannot load the worker that checks a migration, so the libraries migrate.
    for (const { id } of logs) await migrate(release, copy(project, id, root), id)
    /** @param {(id: string) => Promise<void>} takeTurn */
    const judgeAll = async takeTurn => {
      const verdicts = []
      for (const { id, marks } of logs) verdicts.push(await verdict(takeTurn(id).then(() => []), []).then(turn => ({ id, marks, turn })))
      return verdicts
    }
    const turns = isHeadless
      ? await judgeAll(id => application.takeHeadlessTurn(id))
      : await application.withEditor(call => judgeAll(id => application.takeTurn(call, id)))
    return Promise.all(turns.map(({ id, marks, turn }) => (turn.error ? turn : verdict(read(release, root, id), [...marks, 'Done.']))))
  },

  /** @param {{ release: string, home: string, cwd: string }} request */
  async converse({ release, home, cwd }) {
    await new Application(release, home, cwd).converse()
    return null
  },

  /** @param {{ release: string, home: string, cwd: string, id: string }} request */
  async resume({ release, home, cwd, id }) {
    await new Application(release, home, cwd).takeHeadlessTurn(id)
    return null
  },

  /** @param {{ release: string }} request */
  tables: ({ release }) => tables(release),
}

const command = commands[/** @type {keyof typeof commands} */ (process.argv[2])]
console.log(JSON.stringify(await command(JSON.parse(readFileSync(0, 'utf8')))))
