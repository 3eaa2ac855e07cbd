CREATE OR REFRESH LIVE TABLE countries AS
SELECT * FROM VALUES ('DE', 'Germany'), ('FR', 'France') AS t(code, name);

CREATE OR REFRESH LIVE TABLE report AS
SELECT LIVE.countries.name, LIVE.revenue.total
FROM LIVE.revenue
JOIN LIVE.countries ON LIVE.countries.code = LIVE.revenue.country;

-- Simply dropping LIVE would make the last line read the CTE.
CREATE OR REFRESH LIVE TABLE order_counts AS
WITH large_orders AS (SELECT * FROM LIVE.orders)
SELECT 'all' AS kind, count(*) AS n FROM large_orders
UNION ALL
SELECT 'large', count(*) FROM LIVE.large_orders;
