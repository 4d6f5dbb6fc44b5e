# Turns kernel<<<configuration>>>(arguments) into C++.
s/\([a-z_]*\)<<<\(.*\)>>>/standin_launch(\1, \2)/
