# copied a line from the notes together with the console's leading sign
> cor(cars$speed, cars$dist)
