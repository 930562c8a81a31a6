// The console's output. It is only ever added as text.

const LONGEST_LOG = 300_000;
// biome-ignore lint/suspicious/noControlCharactersInRegex: the interpreter marks colours with escape codes.
const COLOUR_CODE = /\x1b\[(\d+)m/;

export class Log {
  private length = 0;

  constructor(private readonly element: HTMLElement) {}

  append(text: string): void {
    const batch = document.createElement("span");
    const parts = text.split(COLOUR_CODE);
    for (let i = 0; i < parts.length; i += 2) {
      const piece = batch.appendChild(document.createElement("span"));
      piece.className = `sgr-${parts[i - 1] ?? 0}`;
      piece.textContent = parts[i] ?? "";
    }
    this.element.append(batch);
    this.length += batch.textContent.length;
    while (this.length > LONGEST_LOG && this.element.firstChild !== batch) {
      this.length -= this.element.firstChild?.textContent?.length ?? 0;
      this.element.firstChild?.remove();
    }
    requestAnimationFrame(() => this.element.scrollTo(0, this.element.scrollHeight));
  }

  /** How many characters fit on a line. */
  columns(): number {
    const probe = this.element.appendChild(document.createElement("span"));
    probe.textContent = "0".repeat(100);
    const characterWidth = probe.offsetWidth / 100;
    probe.remove();
    return Math.max(30, Math.floor((this.element.clientWidth - 40) / characterWidth));
  }
}
