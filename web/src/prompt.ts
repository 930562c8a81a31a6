// The console's input line, with history and completion.

import type { Requests } from "./protocol";

export interface PromptActions {
  isUnfinished(command: string): Promise<boolean>;
  complete(typed: string): Promise<ReturnType<Requests["complete"]>>;
  run(command: string): void;
  show(text: string): void;
}

export class Prompt {
  private readonly history: string[] = [];
  private position = 0;
  /** Takes the next line, while readline() is waiting for one. */
  private answer: ((line: string) => void) | null = null;

  constructor(
    private readonly input: HTMLTextAreaElement,
    private readonly label: HTMLElement,
    private readonly actions: PromptActions,
  ) {
    input.addEventListener("keydown", (event) => this.press(event));
    input.addEventListener("input", () => this.fit());
  }

  ask(question: string, answer: (line: string) => void): void {
    this.label.textContent = question;
    this.answer = answer;
    this.input.focus();
  }

  withdrawQuestion(): void {
    this.label.textContent = "> ";
    this.answer = null;
  }

  private press(event: KeyboardEvent): void {
    const before = this.input.value.slice(0, this.input.selectionStart);
    const after = this.input.value.slice(this.input.selectionEnd);
    if (event.shiftKey || event.isComposing) return;
    if (event.key === "Enter") void this.submit();
    // On an empty line Tab moves the focus as usual.
    else if (event.key === "Tab" && before.trim() !== "") void this.complete(before);
    else if (event.key === "ArrowUp" && !before.includes("\n")) this.recall(-1);
    else if (event.key === "ArrowDown" && !after.includes("\n")) this.recall(1);
    else return;
    event.preventDefault();
  }

  private async submit(): Promise<void> {
    const command = this.input.value;
    this.set("");
    if (this.answer) {
      this.actions.show(`${this.label.textContent}${command}\n`);
      this.answer(command);
      this.withdrawQuestion();
    } else if (await this.actions.isUnfinished(command)) {
      this.set(`${command}\n${this.input.value}`);
    } else {
      this.position = this.history.push(command);
      this.actions.run(command);
    }
  }

  private async complete(typed: string): Promise<void> {
    const { prefix, words } = await this.actions.complete(typed);
    let common = words[0] ?? prefix;
    while (!words.every((word) => word.startsWith(common))) common = common.slice(0, -1);
    if (common.length > prefix.length)
      this.input.setRangeText(common, typed.length - prefix.length, typed.length, "end");
    else if (words.length > 1) this.actions.show(`${words.slice(0, 40).join("\n")}\n`);
  }

  private recall(step: number): void {
    this.position = Math.min(Math.max(this.position + step, 0), this.history.length);
    this.set(this.history[this.position] ?? "");
  }

  private set(text: string): void {
    this.input.value = text;
    this.fit();
  }

  private fit(): void {
    this.input.rows = Math.min(this.input.value.split("\n").length, 10);
  }
}
