# A generation and its twin
# T goes from the last generation to the one that it repeats.
Set Size 80x24
Run run pulsar
Run view
End
Type "t"
Golden viewer-twin.golden
Screenshot viewer-twin.png
