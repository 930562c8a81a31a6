failure <- function(expr) tryCatch(expr, error = conditionMessage)
day <- as.Date("2024-01-31")
time <- as.POSIXct("2024-03-09 08:30:00", tz = "UTC")

# Reading
as.Date(c(a = "2024-1-5", b = NA, c = "", d = "2024-02-30", e = "2024-03-01 10:00"))
as.Date(factor(c("2020/12/01", "2021/01/02")))
as.Date(c("20240131", "5 SEPTEMBER 2001", "Mon, 3 Jun 24", "2024-060"), c("%Y%m%d", "%d %b %Y", "%a, %e %B %y", "%Y-%j"))
as.Date("2024 10 3", "%Y %U %u")
as.Date("2024-03", "%Y-%m")
as.Date("31.01.2024", tryFormats = c("%Y-%m-%d", "%d.%m.%Y"))
as.Date("soon", optional = TRUE)
as.Date(0:1, "2000-01-01")
as.Date(1, day)
as.Date(NA)
failure(as.Date("soon"))
failure(as.Date(TRUE))
as.POSIXct(c("2024-01-01 10:00", "2024-01-02"), tz = "UTC")
as.POSIXct("2024-07-01T10:00:00+0200", format = "%Y-%m-%dT%H:%M:%S%z", tz = "UTC")
strptime(c("1/2/24 12:05 am", "1/2/24 1:05 PM"), "%m/%d/%y %I:%M %p", tz = "GMT")
as.POSIXct(1e9, origin = "1970-01-01", tz = "Asia/Tokyo")
ISOdate(2023, 2, 28:29)

# Writing
format(day, "%c|%x|%X|%e|%h|%C|%D|%r|%s|%Z|%z|%k|%l|%P|%-d|%%|%w|%W")
format(c(as.Date("0099-01-01"), day + Inf, NA))
format(time + 0.25, "%H:%M:%OS3")
format(time + c(0.5, 1), digits = 3)
as.character(time + c(0, 0.5, -30600))
strftime(time, "%H:%M", tz = "Europe/Paris", usetz = TRUE)
day[0]
c(time, NA)
str(time)

# Zones and daylight saving
spring <- as.POSIXct("2024-03-09 12:00", tz = "America/New_York")
spring + 86400
seq(spring, by = "DSTday", length.out = 2)
as.POSIXct("2024-03-10 12:00", tz = "America/New_York") - spring
as.Date(time, tz = "Pacific/Honolulu")
unlist(unclass(as.POSIXlt(time, tz = "Europe/Paris")))
attr(as.POSIXlt(spring), "tzone")

# Broken-down times
parts <- as.POSIXlt(time + 0:2 * 86400)
length(parts)
rev(parts)
parts[2] <- NA
is.na(parts)
parts$mon <- parts$mon + 11L
as.Date(parts)
range(parts, na.rm = TRUE)
data.frame(parts)
sort(strptime(c("2024-05-01", "2023-01-01"), "%F", tz = "UTC"))

# Arithmetic
day + as.difftime(2, units = "weeks")
time - as.difftime(90, units = "mins")
time > c("2024-03-09", "2024-03-10")
failure(day + day)
failure(day * 2)
failure(1 - day)
failure(sum(day))
gap <- day + c(a = 1, b = 10) - day
gap
-gap / 7
gap > as.difftime(48, units = "hours")
c(sum(gap), as.difftime(1, units = "hours"))
failure(cumsum(gap))
format(gap / 3, digits = 2)
as.numeric(gap, units = "hours")
c(median(gap), mean(gap))
quantile(gap)
summary(gap)
as.difftime(c("01:30:00", "00:45:00"))
difftime("2024-01-02 06:00", "2024-01-01", tz = "UTC")
julian(day)
diff(time + c(0, 90, 600))
summary(time + c(0:3 * 5000, NA))
summary(data.frame(day = day + c(0:2, NA), time = time + 1:4 * 1e4))

# Vectors
days <- rep(day + 0:1, 2)
days[2] <- "2025-01-01"
days[[3]] <- NA
c(days, "2020-02-02")
unique(days)
median(days, na.rm = TRUE)
pmax(days, day + 1)
sapply(day + 0:1, class)
table(days)
days %in% day
split(1:4, months(days))
do.call(c, list(day, day + 1))

# Periods
seq(day, day + 3)
seq(day, day - 70, by = "-1 month")
seq(to = day, by = "2 weeks", length.out = 3)
seq(day, day + 10, length.out = 3)
seq(time, time + 7200, by = "hour")
failure(seq(day, day - 5, by = "day"))
cut(day + 0:9, "week")
cut(day + 0:9, "week", start.on.monday = FALSE, labels = FALSE)
cut(day + 0:9, 3)
cut(day + 0:9, day + c(0, 5, 20))
cut(day + c(0, 400), "year")
cut(time + 0:3 * 3000, "hour")
trunc(day + 100, "year")
round(time + c(-1, 0), "hours")
round(time, "days")
