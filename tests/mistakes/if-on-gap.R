# tested each value in a loop although one of them is missing
temps <- c(18, 24, NA, 27)
for (i in 1:4) {
  if (temps[i] > 20) print("warm")
}
