set.seed(21)
birthdays <- matrix(sample(365, 23 * 20000, TRUE), 23)
# timed
shared <- 0
spread <- 0
for (j in seq_len(ncol(birthdays))) {
  days <- birthdays[, j]
  shared <- shared + any(duplicated(days))
  spread <- spread + max(diff(sort(days))) + sum(ifelse(days %in% 1:31, 1, 0))
}
c(shared, spread)
