# pasted a line from a web page that has no-break spaces around the arrow
pulse <- c(64, 72, 80, 68)
centre <- mean(pulse)
centre
