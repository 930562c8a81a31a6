# meant less than minus two; without a space it overwrote the data with 2
z <- c(-2.6, 0.4, -0.9, 1.3, -2.2)
sum(z<-2)
