# Operands are evaluated from left to right, even when a later one assigns
x <- 1; x + { x <- 10; 1 }
f <- function(a, b) a + b * 2
f({ cat("a\n"); 1 }, { cat("b\n"); 2 })
y <- 1; bump <- function() y <<- y + 1; c(y, bump(), y)

# Values are copied when they change
a <- c(1, 2, 3); b <- a; b[2] <- 0; a
g <- function(v) { v[1] <- 99; v }; g(a); a
l <- list(p = list(q = 1:3)); m <- l; m$p$q[2] <- 0L; l$p$q
d <- data.frame(u = 1:2, v = c(0.5, 1)); e <- d; e$u[1] <- 5L; e[2, "v"] <- 9; d; e
for (i in a) { a[3] <- 100; cat(i, "") }
z <- 1:3; z[z[1]] <- z[3]; z
l$p$q[c(-1, 1)] <- 0
l$p$q

# Redefinitions are honoured
local({ `+` <- function(a, b) "plus"; 1 + 2 })
local({ assign("*", function(a, b) "times"); 3 * 4 })
h <- function() c(1, 2); h(); c <- function(...) "mine"; h(); rm(c); h()
c <- 5; c(c, c); rm(c)
k <- function() sqrt(4) + 1; k(); sqrt <- function(x) 0; k(); rm(sqrt)
local({ `(` <- function(e) "paren"; (1) })
(2)
sapply(1:2, `-`); do.call("if", list(FALSE, 1, 2)); sapply(list(1:2, 3:4), `[`, 2)

# eval, assign and rm reach a running function's variables
(function() { v <- 1; eval(quote(v <- 2)); assign("w", 3); v + w })()
v <- "outer"; (function() { v <- "inner"; rm(v); v })()
(function() { setter <- function() assign("made", 7, envir = parent.frame()); setter(); made })()

# break, next and return work from inside promises
for (i in 1:4) { tryCatch({ if (i == 2) next; if (i == 4) break; cat(i, "") }, error = identity) }
(function() { sapply(1:3, function(i) return(i)); switch("a", a = return("early")); "late" })()
(function() { for (i in 1:3) for (j in 1:3) if (i * j == 4) return(c(i, j)) })()

# Arguments
(function(x, n = length(x)) { x <- 1:10; n })(1)
(function(a, b) missing(b))(1); (function(b) (function(c) missing(c))(b))()
(function(x, i) x[i])(1:3); (function(m, j) m[1, j])(diag(2))
(function(...) names(list(...)))(a = 1, 2); (function(value, ...) value)(val = 1, 2)
(function(x = y, y = x) x)()
fs <- list(); for (i in 1:2) fs[[i]] <- local({ j <- i; function() j }); fs[[1]]()
(function(...) substitute(list(...)))(a + b, z = 2)

# Visibility
(function() x <- 5)(); (function() invisible(1))(); (function() (invisible(1)))(); if (FALSE) 1
x <- y <- 3; print(x <- 4); a[2] <- b[1] <- 7; a

# Replacement functions, nested
names(a)[2] <- "two"; a
`second<-` <- function(x, value) { x[2] <- value; x }; second(l$p$q) <- 50L; l$p$q
env <- new.env(); env$n <- 1:3; env$n[2] <- 0L; env[["m"]]$k <- 1; env$n; env$m
counter <- function() { seen <- c(a = 0); function() { seen["a"] <<- seen["a"] + 1; seen } }; tick <- counter(); tick(); tick()
lockBinding("x", globalenv()); x <- 0
unlockBinding("x", globalenv()); x

# Scalars keep R's types, missing values and overflow
5L %/% 2L; 5L / 2L; -5 %% 3; TRUE + TRUE; NA_integer_ + 1L; 2147483647L + 1L; NA > 1 || TRUE; NA && FALSE
v <- 1:3; v[2] <- 2.5; v; v[5] <- 1; v; n <- NULL; n[3] <- "c"; n; n <- NULL; n[["k"]] <- 1:2; n

# Closures that outlive their frames survive collection
keep <- lapply(1:30000, function(i) { self <- function() i; self }); keep[[12345]]()
