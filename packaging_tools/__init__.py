"""What runs when the wheel is built: fetches and compiles the parts for the browser."""
