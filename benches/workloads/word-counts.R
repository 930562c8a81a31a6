set.seed(22)
vocabulary <- c(state.name, month.name, tolower(rownames(mtcars)))
lines <- replicate(2e4, paste(sample(vocabulary, 12, replace = TRUE), collapse = ", "))
# timed
words <- unlist(strsplit(tolower(gsub("[[:punct:]]", "", lines)), "\\s+"))
head(sort(table(words), decreasing = TRUE), 3)
sum(lengths(regmatches(lines, gregexpr("[0-9]+", lines))))
sum(nchar(sub("^(\\w+).*, (\\w+)$", "\\2 \\1", lines)))
table(strsplit(substr(lines[1], 1, 9), "")[[1]])
