// The page's end of the worker.

import { Mailbox, type Report, type Requests } from "./protocol";

export type Listener = (report: Exclude<Report, { kind: "answer" }>) => void;

export class Engine {
  private readonly worker = new Worker("worker.js", { type: "module" });
  /** There is none where a service worker cannot run, as in some private windows. */
  readonly mailbox: Mailbox | null = crossOriginIsolated ? new Mailbox() : null;
  /** The worker answers requests in order. */
  private readonly waiting: ((value: never) => void)[] = [];

  constructor(listener: Listener, progress: string | null) {
    this.worker.onmessage = ({ data }: MessageEvent<Report>): void => {
      if (data.kind === "answer") this.waiting.shift()?.(data.value as never);
      else listener(data);
    };
    void this.ask("connect", this.mailbox?.buffer ?? null, progress);
  }

  ask<Name extends keyof Requests>(
    name: Name,
    ...args: Parameters<Requests[Name]>
  ): Promise<ReturnType<Requests[Name]>> {
    this.worker.postMessage({ name, args });
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  end(): void {
    this.worker.terminate();
  }
}
