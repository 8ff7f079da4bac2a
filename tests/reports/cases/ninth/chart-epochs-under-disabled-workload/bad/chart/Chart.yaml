apiVersion: v2
name: experiments
version: 0.1.0
