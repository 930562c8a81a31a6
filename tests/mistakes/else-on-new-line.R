# began a new line with else after the if had already ended
p <- t.test(extra ~ group, data = sleep)$p.value
if (p < 0.05) {
  print("reject")
}
else {
  print("do not reject")
}
