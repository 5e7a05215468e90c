"""What a chat app shows for a link, and the pictures that can be downloaded."""
