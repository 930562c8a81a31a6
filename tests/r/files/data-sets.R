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
listed <- data(package = "datasets")$results
head(listed[, "Item"], 4)
dim(listed)
packageVersion("stats")
c(getRversion() >= "4.0", getRversion() < "4.10.0", packageVersion("base") == "3.6")
c("stats" %in% .packages(), isNamespaceLoaded("utils"))
