"""The app that stores games: models, selectors, services, presenters and views."""
