!!ARBfp1.0
# error: 4:19 'missing' is not declared
TEMP t;
MOV result.color, missing;
END
