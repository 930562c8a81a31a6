# did not close the loop's brace
for (i in 1:5) {
  x <- rnorm(10)
  print(mean(x))
print("done")
