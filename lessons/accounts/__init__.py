"""Teachers, reviewers and admins. Students have no accounts."""
