outcome <- function(code) tryCatch(dput(code), condition = function(problem) cat(conditionMessage(problem), "\n"))
x <- c(a = 1, b = 2, c = 3)
nested <- list(a = 1, b = "z", c = list(d = 2))
m <- matrix(1:6, 2, dimnames = list(c("r", "s"), c("u", "v", "w")))

# Reading
x[c(5, 1)]
x[c(TRUE, NA, FALSE, TRUE)]
x[factor("b")]
outcome(x[c(-1, 1)])
outcome(x[list(1)])
outcome(x[[0]])
outcome(x[[NA]])
outcome(x[[-1L]])
outcome(nested[[c("c", "d")]])
outcome(nested[[c("z", "d")]])
outcome(nested[[c(1, 1, 1)]])
m[cbind(c(0, 2, NA), 1)]
m[cbind("r", "v")]
m[0, 0]
outcome(m[, "z"])
outcome(unname(m)["r", ])
outcome(m[c(TRUE, TRUE, TRUE), ])

# Only some classes survive
structure(1:3, class = "mine")[1]
class(I(1:3)[1])
table(c(1, 1, 2))[1:2]
as.table(diag(2))[, 1]

# Replacing
outcome(replace(x, 5, 9))
outcome(replace(x, c("z", "z"), 1:2))
outcome(replace(x, c(1, NA), 1:2))
outcome(replace(x, 1:2, 1:3))
outcome(replace(x, 1, NULL))
outcome(replace(x, 1, list(2)))
outcome(replace(nested, c("a", "z"), NULL))
outcome(replace(m, 8, 0L))
outcome(replace(factor("a"), 1, "z"))
outcome(m[1, ] <- 1:2)
outcome(nested[[c("z", "y")]] <- 5)

# Recycling and coercion
outcome(m + 1:12)
outcome(1:2 * .Machine$integer.max)
outcome(list(1:2) == 1)
c(-1 %% Inf, 1 %/% 0.1, 5L %% 0L, (-8)^(1 / 3))
outcome(as.numeric("NA"))
unlist(list(a = list(b = 1, 2), c = list(list(3, 4))))
outcome(nested[[~a]])
