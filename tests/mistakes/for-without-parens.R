# wrote a loop header without parentheses
for i in 1:10 {
  print(i^2)
}
