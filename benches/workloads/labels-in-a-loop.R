set.seed(23)
x <- runif(3e4)
# timed
total <- 0
for (i in seq_along(x)) {
  label <- paste0("run ", i, ": ", sprintf("%.3f", x[i]), " of ", format(x[i] * 100, digits = 3))
  if (grepl("0$", label)) label <- toupper(sub("run", "trial", label))
  total <- total + nchar(substr(label, 3, 30))
}
total
