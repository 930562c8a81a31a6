data(state, beavers)
ls()
cars <- "masked"
dim(datasets::cars)
c <- function(...) "masked"
base::c(1, 2)
rm(c)
tryCatch(library(absent), error = conditionMessage)
tryCatch(data(absent), warning = conditionMessage)
for (name in ls("package:datasets")) {
  cat(name, "")
  str(get(name, "package:datasets"))
}
