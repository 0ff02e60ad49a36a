[general]
name=Three by three
[tiles]
changed=
