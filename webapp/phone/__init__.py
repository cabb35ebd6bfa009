"""The app on the phone alone: `building` writes the static site, and `runtime` answers its requests in the browser."""
