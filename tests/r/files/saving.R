again <- function(x, ...) {
  saveRDS(x, "x.rds", ...)
  readRDS("x.rds")
}
values <- list(NULL, c(a = NA, b = TRUE), c(NA, NaN, -Inf), c("é", NA, ""), iris, Titanic, y ~ x | g, quote(f(a = 1, )), mean)
vapply(values, function(x) identical(again(x), x), NA)
identical(again(mtcars, compress = "xz", version = 2), mtcars)

counter <- function(step, ...) {
  count <- 0
  function() count <<- count + step + sum(...)
}
tick <- again(counter(1 + 1, 10))
tick()
print(tick())

shared <- new.env()
shared$self <- shared
pair <- again(list(shared, shared))
c(identical(pair[[1]], pair[[2]]$self), identical(pair[[1]], shared))

save(values, list = "counter", file = "two.RData")
box <- new.env()
load("two.RData", box, verbose = TRUE)
ls(box)
tryCatch(save(absent, file = "two.RData"), error = conditionMessage)
