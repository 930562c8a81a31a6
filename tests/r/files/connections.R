con <- file("notes.txt", "w")
print(con)
writeLines("title", con)
write.table(women[1:3, ], con, row.names = FALSE)
cat("7 8\n", file = con)
close(con)
tryCatch(readLines(con), error = conditionMessage)

con <- file("notes.txt")
isOpen(con)
open(con)
readLines(con, 1)
read.table(con, header = TRUE, nrows = 3)
scan(con, quiet = TRUE)
readLines(con)
close(con)

for (compressed in list(gzfile, bzfile, xzfile)) {
  con <- compressed("packed", "w")
  writeLines("x,y", con)
  writeLines("1,2", con)
  close(con)
  print(read.csv("packed"))
}

con <- textConnection("collected", "w")
cat("one\ntw", file = con)
collected
cat("o", file = con)
close(con)
collected

capture.output(cat("a\nb"), 1, invisible(2))
capture.output(message("aside"), type = "message")
sink("log.txt", split = TRUE)
sink.number()
sink()
readLines("log.txt")

readChar("notes.txt", 8)
`two words` <- 1:3
dump(c("two words", "collected"), "")
