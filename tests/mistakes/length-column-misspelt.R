# a misspelt column gave a sum of zero
sum(USArrests$murders > 10)
