# skipped one value when typing the second of two paired vectors
hours <- c(2, 4, 7, 8, 10, 12)
marks <- c(48, 55, 70, 81, 90)
plot(hours, marks)
