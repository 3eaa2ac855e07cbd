@param String message
<!doctype html>
<html lang="en">
<head>
    @template.parts.head(title = "No access")
</head>
<body>
<main>
    <div class="empty">
        <h1>No access</h1>
        <p>@template.parts.prose(message)</p>
    </div>
</main>
</body>
</html>
