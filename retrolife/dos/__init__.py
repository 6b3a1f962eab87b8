"""The virtual DOS machine. It knows neither Life nor terminals."""
