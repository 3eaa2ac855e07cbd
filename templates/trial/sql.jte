CREATE LIVE VIEW `staging.orders` AS
SELECT * FROM main.landing.orders WHERE status = 'paid';

CREATE LIVE TABLE daily_revenue AS
SELECT day, sum(amount * r.rate) AS revenue
FROM LIVE.`staging.orders`
JOIN finance.rates r USING (day, currency)
GROUP BY day;

CREATE LIVE TABLE best_days AS
SELECT LIVE.daily_revenue.day FROM LIVE.daily_revenue ORDER BY revenue DESC LIMIT 10;
