# drew a histogram of a categorical column
hist(chickwts$feed)
