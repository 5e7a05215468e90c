"""An invited site: the links that admit people, who came by which, and expulsions."""
