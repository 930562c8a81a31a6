# An array of one cell takes the names away in arithmetic
suppressWarnings(matrix(2) * c(a = 1, b = 2))

# Added rows count as named
d <- data.frame(a = 1:2, b = 3:4)
d[3, ] <- c(3, 9)
as.matrix(d)

merge(1:2, 1:2)
structure(table(1:2), note = "hidden")
mat.or.vec(2, 1)
data.class(1:3)
provideDimnames(rbind(a = 1:2))
slice.index(array(0, c(1, 2, 2)), 3)
unique.matrix(rbind(c(1, 1, 2), 5), MARGIN = 2)
c(5, 6, 7)[c(3L, 4L, 1L)]
Reduce(`+`, list(.Machine$integer.max, 1L))
match(c("abcdefghijklmnopq", "abcdefghXjklmnopq", "NA", NA, ""), c(NA, "", "NA", "abcdefghXjklmnopq", "b"))

# An array of one cell does not recycle in a comparison, but `diff` leaves no such array
1:3 >= array(2)
1:3 >= diff(tapply(1:4, c(1, 1, 2, 2), mean))
