// Where the script comes from, and where it is kept.

const EXAMPLE = `# Does the wait before an eruption of Old Faithful predict its length?
fit <- lm(eruptions ~ waiting, data = faithful)
summary(fit)

plot(eruptions ~ waiting, data = faithful, pch = 19, col = "steelblue")
abline(fit, lwd = 2)

# Now type explain(fit) in the console, or learn() for lessons.
`;

export interface Script {
  text: string;
  origin: "example" | "own" | "link";
  save(text: string): void;
}

/** A script from a link is kept under that link, so the student's own is never overwritten. */
export function openScript(): Script {
  const linked = new URLSearchParams(location.hash.slice(1)).get("script");
  const key = linked === null ? "rstat.script" : `rstat.linked.${linked}`;
  const kept = recall(key);
  const origin = linked !== null ? "link" : kept === null ? "example" : "own";
  return { text: kept ?? linked ?? EXAMPLE, origin, save: (text) => keep(key, text) };
}

export function linkTo(script: string): string {
  return new URL(`#${new URLSearchParams({ script })}`, location.href).href;
}

// A browser may forbid storage altogether, and the page still works then.

export function recall(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

export function keep(key: string, text: string): void {
  try {
    localStorage.setItem(key, text);
  } catch {
    dispatchEvent(new Event("unsaved"));
  }
}
