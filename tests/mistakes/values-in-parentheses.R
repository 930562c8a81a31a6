# typed a list of values in parentheses without the function that joins them
ages <- (19, 22, 20, 25, 21)
median(ages)
