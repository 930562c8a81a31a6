// Joins the editor, the console, the plot and the files to the interpreter.

import { createEditor } from "./editor";
import { Engine, type Listener } from "./engine";
import { Log } from "./log";
import { Prompt, type PromptActions } from "./prompt";
import type { State } from "./protocol";
import { keep, linkTo, openScript, recall } from "./storage";

const PROGRESS_KEY = "rstat.progress";

function element<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

/** Whether the page is about to load again, this time through the service worker. */
async function reloadsIsolated(): Promise<boolean> {
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (crossOriginIsolated || (history.state === "isolating" && visit?.type === "reload")) return false;
  try {
    await navigator.serviceWorker.register("service-worker.js");
    await navigator.serviceWorker.ready;
  } catch {
    return false;
  }
  history.replaceState("isolating", "");
  location.reload();
  return true;
}

class Workbench {
  private engine = new Engine((report) => this.hear(report), recall(PROGRESS_KEY));
  private running = 0;
  private readonly log = new Log(element("log"));
  private readonly script = openScript();
  private readonly actions: PromptActions = {
    isUnfinished: (command) => this.engine.ask("isUnfinished", command),
    complete: (typed) => this.engine.ask("complete", typed),
    run: (command) => this.runCommand(command),
    show: (text) => this.log.append(text),
  };
  private readonly prompt = new Prompt(element("command"), element("prompt"), this.actions);
  private readonly editor = createEditor(element("editor"), this.script.text, {
    ...this.actions,
    runScript: () => this.runScript(),
    save: this.script.save,
  });

  open(): void {
    const picker = element<HTMLInputElement>("picker");
    element("run").onclick = () => this.runScript();
    element("stop").onclick = () => this.stop();
    element("learn").onclick = () => this.runCommand("learn()");
    element("share").onclick = () => this.share();
    element("add").onclick = () => picker.click();
    picker.onchange = () => this.addFiles(picker.files);
    document.addEventListener("dragover", (event) => event.preventDefault());
    document.addEventListener("drop", (event) => this.drop(event), { capture: true });
    addEventListener("hashchange", () => location.reload());
    addEventListener("unsaved", () => this.say("This browser will not keep your work. Copy it before you leave."));
    element("linked").hidden = this.script.origin !== "link";
    if (this.script.origin === "example") this.runScript();
  }

  private hear(report: Parameters<Listener>[0]): void {
    if (report.kind === "output") this.log.append(report.text);
    else if (report.kind === "image") this.showPlot(report.png);
    else if (report.kind === "question") this.prompt.ask(report.prompt, (line) => this.engine.mailbox?.answer(line));
    else this.restart("rstat ran out of memory or met a bug.");
  }

  private runScript(): void {
    void this.track(this.engine.ask("runScript", this.editor.state.doc.toString(), this.log.columns()));
  }

  private runCommand(command: string): void {
    this.log.append(`> ${command.replaceAll("\n", "\n+ ")}\n`);
    void this.track(this.engine.ask("runCommand", command, this.log.columns()));
  }

  private async track(job: Promise<State>): Promise<void> {
    this.setRunning(this.running + 1);
    const { files, progress } = await job;
    this.setRunning(this.running - 1);
    element("files").replaceChildren(...files.map((name) => this.downloadButton(name)));
    if (progress !== null) keep(PROGRESS_KEY, progress);
  }

  private setRunning(count: number): void {
    this.running = count;
    element<HTMLButtonElement>("stop").disabled = count === 0;
  }

  private stop(): void {
    this.prompt.withdrawQuestion();
    if (this.engine.mailbox) this.engine.mailbox.interrupt();
    else this.restart("This browser window cannot interrupt rstat.");
  }

  private restart(reason: string): void {
    this.engine.end();
    this.engine = new Engine((report) => this.hear(report), recall(PROGRESS_KEY));
    this.setRunning(0);
    element("files").replaceChildren();
    this.log.append(`${reason} It has started afresh, without its variables and files.\n`);
  }

  private showPlot(png: Uint8Array): void {
    const [image, link] = [element<HTMLImageElement>("plot"), element<HTMLAnchorElement>("save-plot")];
    URL.revokeObjectURL(image.src);
    image.src = link.href = URL.createObjectURL(new Blob([png.slice()], { type: "image/png" }));
    image.hidden = link.hidden = false;
  }

  private drop(event: DragEvent): void {
    if (!event.dataTransfer?.files.length) return;
    // The editor would otherwise paste the file's text into the script.
    event.stopPropagation();
    event.preventDefault();
    void this.addFiles(event.dataTransfer.files);
  }

  private async addFiles(files: FileList | null): Promise<void> {
    for (const file of [...(files ?? [])]) {
      await this.track(this.engine.ask("addFile", file.name, new Uint8Array(await file.arrayBuffer())));
      this.say(`Added ${file.name}. Read it by that name.`);
    }
    element<HTMLInputElement>("picker").value = "";
  }

  private downloadButton(name: string): HTMLElement {
    const button = Object.assign(document.createElement("button"), { textContent: name, title: `Download ${name}` });
    button.onclick = async () => {
      const contents = (await this.engine.ask("readFile", name)) ?? new Uint8Array();
      const href = URL.createObjectURL(new Blob([contents.slice()], { type: "application/octet-stream" }));
      Object.assign(document.createElement("a"), { href, download: name }).click();
      URL.revokeObjectURL(href);
    };
    return button;
  }

  private async share(): Promise<void> {
    await navigator.clipboard.writeText(linkTo(this.editor.state.doc.toString()));
    this.say("Copied a link that opens this script.");
  }

  private say(message: string): void {
    element("status").textContent = message;
  }
}

if (!(await reloadsIsolated())) new Workbench().open();
