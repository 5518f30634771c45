"""What the window and the terminal say about the phone link."""

from companion_app.present.language import later

ROLE_NAMES = {
    "camera": (later("Camera"), later("The phone looks at the table, and shows the ruling.")),
    "remote": (later("Remote"), later("Anyone with this code can play, correct and start games.")),
    "spectator": (later("Spectator"), later("Shows the game, and can change nothing.")),
}
CERTIFICATE_WARNING = later(
    "Join the same Wi-Fi. The first time, the phone warns that the connection is not private,"
    " because this computer made its own certificate. Choose Details or Advanced, and go on."
    " Chrome asks again each week."
)
