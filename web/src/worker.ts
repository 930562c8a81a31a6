// Runs the interpreter off the page's thread, and is its Host.

import loadWasm, { Session } from "../pkg/rstat.js";
import { Mailbox, type Report, type Request, type Requests, type State } from "./protocol";

const PROGRESS_FILE = "/rstat/progress";
/** Output is sent in batches, so that a loop which prints cannot swamp the page. */
const BATCH_MILLISECONDS = 50;
const LONGEST_BATCH = 200_000;

let mailbox: Mailbox | null = null;
let columns = 80;
let unsent = "";
let sentAt = 0;

const report = (message: Report): void => postMessage(message);

const host = {
  write(text: string): void {
    unsent += text;
    host.flushIfDue();
  },
  flush(): void {
    if (unsent !== "") report({ kind: "output", text: unsent.slice(-LONGEST_BATCH) });
    [unsent, sentAt] = ["", performance.now()];
  },
  flushIfDue(): void {
    if (performance.now() - sentAt > BATCH_MILLISECONDS) host.flush();
  },
  columns: (): number => columns,
  readLine(prompt: string): string | undefined {
    host.flush();
    return mailbox?.awaitAnswer(() => report({ kind: "question", prompt }));
  },
  takeInterrupt(): boolean {
    if (unsent !== "") host.flushIfDue();
    return mailbox?.takeInterrupt() ?? false;
  },
  sleep: (seconds: number): void => mailbox?.sleep(seconds),
  showImage: (png: Uint8Array): void => report({ kind: "image", png: png.slice() }),
  timeZone: (): string => Intl.DateTimeFormat().resolvedOptions().timeZone,
};

function serve(session: Session): Requests {
  const state = (): State => {
    const progress = session.read_file(PROGRESS_FILE);
    return { files: session.file_names(), progress: progress ? new TextDecoder().decode(progress) : null };
  };
  const run = (width: number, work: () => void): State => {
    columns = width;
    mailbox?.takeInterrupt();
    work();
    host.flush();
    return state();
  };
  return {
    connect(buffer, progress) {
      mailbox = buffer && new Mailbox(buffer);
      if (progress !== null) session.write_file(PROGRESS_FILE, new TextEncoder().encode(progress));
    },
    runScript: (code, width) => run(width, () => session.run_script("script.R", code)),
    runCommand: (command, width) => run(width, () => session.run_command(command)),
    isUnfinished: (command) => session.is_unfinished(command),
    complete(typed) {
      const { prefix, words } = session.complete(typed);
      return { prefix, words };
    },
    addFile(name, contents) {
      session.write_file(name, contents);
      return state();
    },
    readFile: (name) => session.read_file(name),
  };
}

const ready: Promise<Requests> = loadWasm({ module_or_path: "rstat.wasm" }).then(() => serve(new Session(host)));

self.onmessage = async ({ data }: MessageEvent<Request>): Promise<void> => {
  const requests = await ready;
  try {
    report({ kind: "answer", value: Reflect.apply(requests[data.name], requests, data.args) });
  } catch {
    host.flush();
    report({ kind: "crash" });
  }
};
