CREATE OR REFRESH STREAMING LIVE TABLE mail_events
AS SELECT * FROM cloud_files('/Volumes/main/landing/mail', 'json');

CREATE OR REFRESH LIVE TABLE campaign_results
AS SELECT campaign, count_if(kind = 'open') AS opens, count_if(kind = 'click') AS clicks
FROM LIVE.mail_events
GROUP BY campaign;
