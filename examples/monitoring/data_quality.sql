-- Rows dropped from order_lines, for the data quality dashboard.
SELECT
  date(timestamp) AS day,
  sum(details:flow_progress.data_quality.dropped_records) AS dropped
FROM event_log('04c7d1e2-5b1a-4c6e-9f30-7a2d8e41b901')
WHERE event_type = 'flow_progress'
  AND origin.flow_name = 'order_lines'
GROUP BY day;
