# left out the last closing parenthesis of a nested call
r <- round(cor(women$height, women$weight), 2
print(r)
plot(women)
