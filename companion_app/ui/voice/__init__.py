"""The system's voices, which say the window's calls. docs/voice.md says what each choice rests on."""
