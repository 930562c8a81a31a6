problem <- function(code) tryCatch(code, condition = conditionMessage)
d <- data.frame(n = c(5, NA, 7, 8), s = c("a", "b", "c", "d"), f = factor(c("u", "v", "u", "v")))
d[d$n > 5, ]
d[c(2, 2, NA, 9, 2), ]
d[-1, -1]
d[0, ]
d[2, , drop = TRUE]
d[, 1, drop = FALSE]
d[c(1, 1)]
d[c(TRUE, FALSE), c(TRUE, FALSE, TRUE)]
d["3", "f"]
d[cbind(1:2, 2:3)]
d[!is.na(d)]
d[[2, "s"]]
d[["nothing"]]
d[NULL]
dput(d[1:2, 1:2])
dput(d[1])
dput(d[, 1:2])
mtcars[c("Valiant", "Ferr", "Merc", "none"), 1:2]
mtcars[["Valiant", "mpg"]]
problem(d[, "z"])
problem(d[4])
problem(d[[4]])
problem(d[1, 2, 3])

changed <- function(code) tryCatch({ eval(substitute(code)); d }, condition = conditionMessage)
changed(d$k <- 1:2)
changed(d$k <- 1:3)
changed(d$k <- numeric())
changed(d[[4]] <- "z")
changed(d[c("p", "q")] <- 1:8)
changed(d[c("p", "q")] <- list(0, c("y", "z")))
changed(d[, 4:5] <- data.frame(y = 1, z = 2))
changed(d[4] <- 0)
changed(d[6] <- 0)
changed(d[1:2] <- NULL)
changed(d[, "s"] <- NULL)
changed(d[] <- lapply(d, as.integer))
changed(d[] <- 0)
changed(d[1:2] <- 1:3)
changed(d[5, ] <- list(1, "e", "u"))
changed(d[6, "n"] <- 1)
changed(d["total", ] <- NA)
changed(d[nrow(d) + 1, ] <- c(1, "e", "v"))
changed(d[1:2, ] <- d[3:4, ])
changed(d[1:2, "s"] <- d$f[1:2])
changed(d[2, "f"] <- "w")
changed(d[2:3, "new"] <- c(TRUE, FALSE))
changed(d[2:3, 1:2] <- matrix(1:4, 2))
changed(d[1:3, 1] <- 1:2)
changed(d[1, 1] <- 1:2)
changed(d[1, ] <- 1:4)
changed(d[1, 1] <- NULL)
changed(d[d$n > 5, "s"] <- "big")
changed(d[d$s == "z", "new"] <- 1)
changed(d[d$s == "z", ] <- NA)
changed(d[is.na(d)] <- 0)
changed(d[d == "u"] <- NA)
changed(d[cbind(1:2, 1:2)] <- c(0, 9))
changed(d[[1, "n"]] <- 0)
changed(d$n[5] <- 1)
changed(d$new[d$s == "d"] <- 1)
changed(d[d$s == "a", ]$n <- 0)
changed(d["n"] <- scale(d$n))
changed(d[, "z"] <- scale(d$n))
changed(d[1] <- d[1] * 2)
changed(d$k <- c(a = 1, b = 2, c = 3, d = 4))$k
dput(changed(d$f <- NULL))
empty <- data.frame()
empty[1, "a"] <- 1
empty[2, "b"] <- "x"
empty
problem(empty$c <- 1:3)
log <- data.frame(i = integer(), day = as.Date(character()))
log[1, ] <- list(1L, as.Date("2024-01-31"))
log[2, "day"] <- "2024-02-01"
log

subset(d, n > 5, -f)
subset(d, select = s, drop = TRUE)
subset(d$n, d$n > 5)
subset(as.matrix(women), height > 70, select = weight)
problem(subset(d, "n"))
transform(d, n = n * 2, half = n / 2, s = NULL)
transform(d, `a b` = 1)
within(d, { a <- 1; b <- a + n; n[2] <- 0; rm(s) })
within(list(a = 1), b <- a + 1)
sort_by(d, list(d$f, -d$n))
na.omit(d)
dput(na.omit(d[1]))
na.omit(c(a = 1, b = NA))
na.exclude(cbind(c(1, NA, 3), c(NA, 1, 1)))
complete.cases(d, c(NA, 1, 1, 1))
problem(na.fail(d))
duplicated(d["f"], fromLast = TRUE)
anyDuplicated(d["f"])
w <- women[1:3, ]
w - colMeans(w)
w / w
-w
w > 59
w[2:3, ] == list(59, 120)
!is.na(w)
log(w, 10)
cumsum(w)
range(w)
sum(d[1], na.rm = TRUE)
problem(round(d))
problem(max(d))
problem(w + women)
rownames(d[rep(1:2, c(12, 3)), ])
rownames(d[c(3, 3, 1, 3), ][c(2, 2, 4), ])
rownames(data.frame(a = 1:1e5, b = 0)[c(1e5, 1e5, 99999, 99999), ])
