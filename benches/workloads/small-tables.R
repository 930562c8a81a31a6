typed <- paste(c("dose group response", paste(1:20, c("a", "b"), round(sqrt(1:20), 3))), collapse = "\n")
# timed
total <- 0
for (i in 1:1000) {
  d <- read.table(text = typed, header = TRUE, stringsAsFactors = TRUE)
  write.csv(d, sprintf("run-%d.csv", i))
  total <- total + sum(read.csv(sprintf("run-%d.csv", i))$response)
}
total
